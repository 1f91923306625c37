"""Deals to order, and robots that play them. A robot sees only what its seat may see."""
