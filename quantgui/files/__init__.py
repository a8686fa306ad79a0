"""Reading and writing pictures, masks, palettes and projects."""
