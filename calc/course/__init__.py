"""Floor 4: the course as files and exercises."""
