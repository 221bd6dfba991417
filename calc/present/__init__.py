"""Floor 4: the sentences, sheets, pictures and charts of every result. No widgets."""
