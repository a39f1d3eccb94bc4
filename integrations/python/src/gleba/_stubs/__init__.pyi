"""The built-ins' types. The wheel's build adds their help texts, and exports them from `gleba`."""
