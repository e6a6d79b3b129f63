"""Start the table from a checkout. Arguments are those of `collision`."""

import sys

from environment import install, run

install("assistant", "--editable", ".")
run("-m", "assistant", *sys.argv[1:])
