"""Living in another program: running its code, sharing its loop, and logging."""
