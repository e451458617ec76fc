"""Trees as pictures, and the HTML that a notebook shows them in."""
