"""Tables, plots and drawings, made from records. Nothing here imports torch."""
