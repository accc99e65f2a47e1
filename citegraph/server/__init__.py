"""The explorer, a query page and a read-only SPARQL endpoint over HTTP."""
