# A comment in the code is out of date and the page is right. The missing files are the reader's own.
findings: []
