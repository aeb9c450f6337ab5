# This agent has no tools yet: `bridle import openapi` writes them.
version: 1
name: helpdesk
instructions: You look after support tickets. Read a ticket before you close it.
model: script/script.yaml # A scripted stand-in, so that this runs with no key. Try a real model with --model.
