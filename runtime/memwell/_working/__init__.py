"""Hot working memory: what Focus and Graph hold for a scope. It blocks, and runs on the store's threads."""
