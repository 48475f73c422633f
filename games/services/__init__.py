"""What a person can do. Each function raises a `Refusal` for what they cannot."""
