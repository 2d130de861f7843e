"""One way to find films, and its three tools: Search, Recommender and PlotSearch."""
