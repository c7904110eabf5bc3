"""`/debate`: a refereed debate in rounds."""
