"""What adds up from one race to the next: seasons, leagues and runs of rematches."""
