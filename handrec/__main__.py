"""`python -m handrec`."""

from handrec.cli import main

if __name__ == "__main__":
    main()
