"""`python -m ontomeasure`."""

from ontomeasure.cli import main

if __name__ == "__main__":
    main()
