#!/usr/bin/env python
"""Django's management commands, for a checkout."""

import sys

from sevens_site.command import manage

if __name__ == "__main__":
    manage(sys.argv)
