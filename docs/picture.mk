# `make picture` draws docs/pictures/screen.svg from the real screen. It needs tmux and python3.
.PHONY: picture

picture: examples
	@$(PYTHON) -B docs/picture.py '$(BUILD)' docs/pictures/screen.svg
