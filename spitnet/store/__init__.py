"""What is kept on disk: settings, journals, records, seat tokens and statistics."""
