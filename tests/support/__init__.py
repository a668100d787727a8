"""Generators and checks that the tests share."""
