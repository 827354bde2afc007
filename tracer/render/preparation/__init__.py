"""The working of each thing that is done to the data before clustering."""
