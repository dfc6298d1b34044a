"""EUR-Lex, through Cellar: SPARQL for what exists, content negotiation for the text."""
