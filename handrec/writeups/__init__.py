"""Write-ups. This package is imported late, since Jinja is slow to load."""
