"""Tells a data platform team whether its job triggers keep their promises."""
