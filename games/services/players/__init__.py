"""Who people are: guests, accounts, tokens and their figures."""
