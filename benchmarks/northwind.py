"""Loads Northwind's CSV files as neo4j-graph-examples/northwind does: nearly everything stays text."""

import csv
from pathlib import Path

from neo4j import Driver

NODES = {
    "products": "Product",
    "categories": "Category",
    "suppliers": "Supplier",
    "customers": "Customer",
    "orders": "Order",
}
JOINS = [
    "MATCH (p:Product) SET p.unitPrice = toFloat(p.unitPrice), p.unitsInStock = toInteger(p.unitsInStock),"
    " p.unitsOnOrder = toInteger(p.unitsOnOrder), p.reorderLevel = toInteger(p.reorderLevel),"
    " p.discontinued = p.discontinued <> '0'",
    "MATCH (p:Product), (c:Category) WHERE p.categoryID = c.categoryID CREATE (p)-[:PART_OF]->(c)",
    "MATCH (p:Product), (s:Supplier) WHERE p.supplierID = s.supplierID CREATE (s)-[:SUPPLIES]->(p)",
    "MATCH (c:Customer), (o:Order) WHERE c.customerID = o.customerID CREATE (c)-[:PURCHASED]->(o)",
]
LINES = """UNWIND $rows AS row MATCH (p:Product {productID: row.productID}), (o:Order {orderID: row.orderID})
    CREATE (o)-[line:ORDERS]->(p) SET line = row, line.quantity = toInteger(row.quantity)"""


def load(driver: Driver, folder: Path) -> None:
    def rows(name: str) -> list[dict[str, str]]:
        with (folder / f"{name}.csv").open(encoding="utf-8", newline="") as file:
            return [{key: value for key, value in row.items() if key} for row in csv.DictReader(file)]

    for name, label in NODES.items():
        driver.execute_query(f"UNWIND $rows AS row CREATE (n:{label}) SET n = row", rows=rows(name))
    for join in JOINS:
        driver.execute_query(join)
    driver.execute_query(LINES, rows=rows("order-details"))
