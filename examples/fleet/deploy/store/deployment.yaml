apiVersion: apps/v1
kind: Deployment
metadata:
  name: till
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: till
  template:
    metadata:
      labels:
        app.kubernetes.io/name: till
    spec:
      containers:
        - name: till
          image: registry.example.com/till:1.0.0
          env:
            # Flux fills this in, with a value from fleet.yml that differs from cluster to cluster.
            - name: STORE
              value: ${STORE}
