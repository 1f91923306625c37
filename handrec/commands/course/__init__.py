"""A course as a static site: a syllabus, the weeks that it describes, and the folder that holds them."""
