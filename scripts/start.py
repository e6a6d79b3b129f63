"""Start the table from a checkout. Arguments are those of `collision`."""

import sys

from environment import install, run

install("assistant", "--editable", ".")
run("-P", "-m", "assistant", *sys.argv[1:])  # -P keeps files in the current folder from being imported
