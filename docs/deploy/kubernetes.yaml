# Put the name of your own build of the image below. Workers and the memory budget follow the limits.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: gridward
spec:
  replicas: 2
  selector:
    matchLabels: { app: gridward }
  template:
    metadata:
      labels: { app: gridward }
    spec:
      terminationGracePeriodSeconds: 40 # the drain delay, the timeout, and some more
      automountServiceAccountToken: false
      containers:
        - name: gridward
          image: gridward:1.2.0
          ports: [{ name: http, containerPort: 8080 }]
          env: [{ name: GRIDWARD_DRAIN_DELAY, value: "5" }]
          livenessProbe:
            httpGet: { path: /health, port: http }
          readinessProbe:
            httpGet: { path: /ready, port: http }
            periodSeconds: 2
            failureThreshold: 1
          resources:
            requests: { cpu: "1", memory: 2Gi }
            limits: { cpu: "2", memory: 2Gi }
          securityContext:
            runAsNonRoot: true
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            seccompProfile: { type: RuntimeDefault }
---
apiVersion: v1
kind: Service
metadata:
  name: gridward
spec:
  selector: { app: gridward }
  ports: [{ name: http, port: 80, targetPort: http }]
