"""Facts about cards, which stories, the ledger, `find`, lessons and robots all ask. Each is defined once."""
