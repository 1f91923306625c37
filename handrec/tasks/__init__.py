"""The jobs that join formats, the engine and write-ups. The library and the command line both call these."""
