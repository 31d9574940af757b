#!/bin/sh
hee score --model hee-en.model "The parcel arrived late" --json
