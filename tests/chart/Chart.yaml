apiVersion: v2
name: kites
version: 1.0.0
