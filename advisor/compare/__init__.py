"""Analyses to changes, outliers and gates. Most analyses compare nothing, so each part is imported by itself."""
