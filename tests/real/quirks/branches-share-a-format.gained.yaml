# The format of a junctor's last branch is held against all its branches.
symptom: refused
schema: {type: string, anyOf: [{maxLength: 5}, {format: date-time}]}
spec: red
