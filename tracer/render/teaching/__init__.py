"""The pages of the other jobs: marking, k-means, comparing methods and handouts."""
