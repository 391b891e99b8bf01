"""The file format, which describes itself. Nothing here knows what an event means.

A file is a row of chunks. Each holds events that begin with their size and type, a metadata event that lists the
fields of every type, and constant pools that the events refer to. Every size and count in it is untrusted.
"""
