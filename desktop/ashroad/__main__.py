import sys

from ashroad.cli import main

sys.exit(main())
