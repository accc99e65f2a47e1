"""Citations between works, and the measures of the graph that they form."""
