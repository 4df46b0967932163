name: pickpost
