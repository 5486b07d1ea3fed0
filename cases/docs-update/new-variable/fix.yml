name: "SHELF_HOST"
path: docs/settings.rst
afterLine: 8
lineText: "    The port to listen on. Default: ``8080``"
text: "\n``SHELF_HOST``\n    The address to listen on. Default: ``localhost``"
