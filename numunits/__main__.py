"""`python -m numunits`."""

from numunits.cli.main import main

if __name__ == "__main__":
    raise SystemExit(main())
