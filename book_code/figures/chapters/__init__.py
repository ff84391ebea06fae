"""The figures of each chapter, one module to a chapter."""
