"""What every layer needs: errors, messages, settings, files, arrays and workers."""
