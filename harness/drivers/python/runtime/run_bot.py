"""What the driver starts. It keeps to syntax that old interpreters can read, so as to tell them that they are old."""

import sys

if __name__ == "__main__":
    if sys.hexversion < 0x03090000:
        sys.exit("fillproof needs Python 3.9 or later, and this is " + sys.version.split()[0])

    from fillproof_runner.host import serve

    serve()
