# The ship's engine. The game sets its throttle, and gives it the ground to blow along.
init --defaults
recipe thruster
