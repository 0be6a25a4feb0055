"""Runs the adapter for one submission."""

from ._adapter import main

if __name__ == "__main__":
    main()
