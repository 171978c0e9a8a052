# `make picture` draws docs/pictures from the real screen. It needs tmux and python3.
.PHONY: picture

picture: examples
	@$(PYTHON) -B docs/picture.py '$(BUILD)'
