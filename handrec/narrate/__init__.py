"""What there is to say about a deal, as data. The templates turn it into sentences."""
