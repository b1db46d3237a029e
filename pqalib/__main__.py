import sys

from pqalib.cli import main

sys.exit(main())
