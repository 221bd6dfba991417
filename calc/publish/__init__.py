"""Floor 7: the working folder, JupyterLab, the app and the export."""
