"""Word classes, from thesauri."""
