// A made-up company.
// writes
CREATE (design:Team {name: 'Design'}), (support:Team {name: 'Support'}),
       (asha:Employee {name: 'Asha'})-[:IN_TEAM]->(design),
       (bea:Employee {name: 'Bea'})-[:IN_TEAM]->(design),
       (caleb:Employee {name: 'Caleb'})-[:IN_TEAM]->(support),
       (bea)-[:REPORTS_TO]->(asha), (caleb)-[:REPORTS_TO]->(bea)
