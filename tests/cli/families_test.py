"""check --family, and solve and audit on families, as their users run them."""
import json

from program import *
