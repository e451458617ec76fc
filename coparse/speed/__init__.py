"""The measurements of the speed notebook. Each times a baseline beside our own code."""
