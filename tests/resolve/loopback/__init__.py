"""The four registries on a loopback port. Replies are made up, in the shape of recorded ones."""
